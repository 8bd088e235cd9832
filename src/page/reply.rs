//! The host of a board whose orders go to a referee, in a mail that the player's own program sends.

use super::error::PageError;
use super::wire::{FileRequest, KeyMailRequest, LinkRequest, LinkSummary, Mail, Signer};
use super::{Surroundings, files, keys};
use crate::adjudicator::{Bookmark, Sealer, Token};
use crate::board::{BoardAction, BoardModel, Host, KeyHint, Link, Setting};
use crate::engine::crypto::Key;
use crate::engine::record::{GameKind, Header, Player};
use crate::engine::view::Status;
use crate::error::Result;
use crate::report::Page;
use crate::text::one_line;

pub struct ReplyHost {
    model: BoardModel,
    /// `None` if the orders can only be copied.
    route: Option<Route>,
    /// Of the mail that is answered. A club that has been restored from a backup learns of that by it.
    bookmark: Option<Bookmark>,
    around: Surroundings,
    /// Of the last action.
    mail: Option<Mail>,
}

/// Where orders go, and what shows whose they are.
struct Route {
    address: String,
    proof: Proof,
}

enum Proof {
    Code(Token),
    Signature { key: Box<Key>, player: Player },
}

pub fn describe_link(fragment: &str) -> Result<LinkSummary> {
    let link = Link::read(fragment)?;
    Ok(LinkSummary {
        game: link.game().to_string(),
        referee: link.referee.fingerprint(),
        address: one_line(link.address()),
        setting: link.setting_name(),
        needs_key: link.key_hint().is_some(),
        left_out: link.left_out().map(str::to_owned),
        is_built_in: link.built_in_setting().is_some(),
    })
}

/// Asks the referee to take only signed orders from now on.
pub fn key_mail(request: &KeyMailRequest) -> Result<Mail> {
    let link = Link::read(&request.fragment)?;
    if link.key_hint().is_some() {
        return Err(PageError::HasKey.into());
    }
    let key = keys::stored(&request.key)?.public();
    let token = link.token();
    let bookmark = link.bookmark().line();
    Ok(Mail {
        address: one_line(link.address()),
        subject: format!("My key for game {}", link.game().short()),
        body: format!("key {key}\n\nReply code {token}\n{bookmark}\n"),
    })
}

impl ReplyHost {
    pub fn from_link(request: &LinkRequest, around: Surroundings) -> Result<ReplyHost> {
        let link = Link::read(&request.fragment)?;
        let setting = match &request.terms {
            Some(text) => Setting::of(&files::parse(text)?.terms),
            None => link.built_in_setting().ok_or(PageError::NoSetting)?,
        };
        let proof = match (link.key_hint(), &request.signer) {
            (None, _) => Some(Proof::Code(link.token().clone())),
            (Some(_), None) => None,
            (Some(hint), Some(signer)) => {
                let key = key_for(signer, &[link.referee.fingerprint()])?;
                if KeyHint::of(key.public()) != hint {
                    return Err(PageError::OtherKey.into());
                }
                let player = link.player();
                Some(Proof::Signature { key, player })
            }
        };
        let address = one_line(link.address());
        Ok(ReplyHost {
            bookmark: Some(link.bookmark().clone()),
            model: link.into_model(&setting)?,
            route: proof.map(|proof| Route { address, proof }),
            around,
            mail: None,
        })
    }

    pub fn from_file(request: &FileRequest, around: Surroundings) -> Result<ReplyHost> {
        let game = files::open(&request.text)?;
        let terms = game.terms();
        let holder = game.file().holder.player();
        // An opponent's message may hold a false code or bookmark, but the mail's own come below it.
        let words = request.mail.as_deref().unwrap_or_default();
        let mut proof = None;
        if let Some(player) = holder.filter(|_| terms.kind == GameKind::Refereed) {
            proof = match (terms.players[player].key, &request.signer) {
                (None, _) => {
                    let is_own = |token: &Token| {
                        token.game == terms.id.short()
                            && token.player == player
                            && token.after == game.file().entries.len()
                    };
                    Token::all_in(words).filter(is_own).last().map(Proof::Code)
                }
                (Some(_), None) => None,
                (Some(own), Some(signer)) => {
                    let key = key_for(signer, &files::referees(game.file()))?;
                    if key.public() != own {
                        return Err(PageError::OtherKey.into());
                    }
                    Some(Proof::Signature { key, player })
                }
            };
        }
        let address = files::referee_address(game.file());
        let route = address.zip(proof);
        Ok(ReplyHost {
            bookmark: Bookmark::all_in(words).last(),
            model: BoardModel::new(&game, game.own_side())?,
            route: route.map(|(address, proof)| Route { address, proof }),
            around,
            mail: None,
        })
    }

    pub fn take_mail(&mut self) -> Option<Mail> {
        self.mail.take()
    }

    fn body(&self, proof: &Proof, orders: &str) -> Result<String> {
        let view = self.model.view();
        match proof {
            Proof::Code(token) => Ok(format!(
                "orders\n{}\nend\n\nReply code {token}\n",
                orders.trim_end()
            )),
            Proof::Signature { key, player } => {
                let sealer = Sealer {
                    game: view.game,
                    revision: view.table.revision,
                    board: &view.table.board,
                    key,
                };
                let header = Header {
                    game: view.game,
                    player: *player,
                    position: view.position,
                    signed: (self.around.now)(),
                };
                Ok(sealer.armoured(header, orders)?)
            }
        }
    }
}

/// A forger could show a false position under the game's true id, and pass on the orders that it drew.
fn key_for(signer: &Signer, referees: &[String]) -> Result<Box<Key>, PageError> {
    if !referees.contains(&signer.referee) {
        return Err(PageError::OtherReferee);
    }
    Ok(Box::new(keys::stored(&signer.key)?))
}

impl Host for ReplyHost {
    fn model(&self) -> &BoardModel {
        &self.model
    }

    fn version(&self) -> u64 {
        0
    }

    fn actions(&self) -> Vec<BoardAction> {
        let goes_on = self.model.view().status != Status::Finished;
        let can_mail = goes_on && self.route.is_some();
        Vec::from_iter(can_mail.then_some(BoardAction::Mail))
    }

    fn fresh_seed(&mut self) -> u64 {
        self.around.seed()
    }

    fn perform(&mut self, _action: BoardAction, orders: &str) -> Result<String> {
        let route = self.route.as_ref().ok_or(PageError::NoBoard)?;
        let page = Page::of(self.model.view());
        let mut body = self.body(&route.proof, orders)?;
        if let Some(bookmark) = &self.bookmark {
            body += &format!("{}\n", bookmark.line());
        }
        self.mail = Some(Mail {
            address: route.address.clone(),
            subject: one_line(&format!("[{}] Orders: {}", page.game, page.moment)),
            body,
        });
        Ok(String::new())
    }
}
